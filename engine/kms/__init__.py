"""The knowledge base: Markdown notes, source copies and the records behind them."""
