from tests.engine.suite import player
from tests.engine.suite.games import for_games


def test_a_line_of_a_fact_is_one_line_whatever_people_write(ruleset, monkeypatch):
    monkeypatch.setattr(player, "WORDS", ("Canal\nforged", "Old\n\nMill", "Keep\r\nforged"))

    def check(random, campaign):
        for change in random.play(campaign, 3):
            words = map(change.campaign.words, change.facts)
            lines = [line for w in words for line in (*w.lines, *w.brief, *w.details, w.phrase)]
            assert [line for line in lines if "\n" in line or line.startswith("forged")] == []

    for_games(ruleset, 3, check)
