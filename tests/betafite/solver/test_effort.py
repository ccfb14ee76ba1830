from betafite.solver.effort import Effort


def test_a_share_is_spent_of_the_whole_and_reports_its_progress():
    seen = []
    whole = Effort(100, on_progress=lambda effort: seen.append(effort.spent))
    whole.spend(10)
    part = whole.share(20)
    assert part.spend(15)
    assert not part.spend(5)
    assert seen == [10, 25, 30]
    assert not whole.exhausted


def test_a_share_is_no_more_than_is_left():
    assert not Effort(100, spent=90).share(50).spend(10)
    assert Effort(seconds=0).share(50).exhausted
