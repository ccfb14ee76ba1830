from render.rect import Rect


def test_a_line_keeps_its_thickness_wherever_it_lies():
    assert {Rect(0, quarters / 4, 10, 1).whole().height for quarters in range(-20, 20)} == {1}
