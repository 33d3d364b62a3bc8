"""What the panel shows, as data. Text travels as trees of nodes and never as HTML."""
