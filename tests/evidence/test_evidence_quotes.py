from citewell.engine.evidence.chain import Source
from citewell.engine.evidence.quotes import verify

RATE = "at least 1.5 times the hourly wage"
RULES = f"""# Shifts

Hours beyond the eighth that are carried to another day are not overtime on a working day, but the employer must pay
for them {RATE}.

# Overtime

The employer must pay overtime on a working day {RATE}.
"""


def test_a_quote_that_occurs_twice_rests_on_the_passage_that_the_claim_retells():
    claim = verify(f"The employer must pay {RATE} for overtime.", RATE, Source("https://example.org", "Rules", RULES))
    assert claim.passage.heading == "Overtime"
