from betafite.app import routes
from plates.campaign import main_road, shipped
from tests.support.campaign import solution


def test_the_whole_campaign_is_won_by_mouse_from_an_empty_save_going_by_next(driver, unpainted):
    driver.app.open(routes.Resume())
    driver.click("Play")
    played = []
    for _ in shipped():
        played.append(name := driver.screen.session.key)
        for command in solution(name):
            driver.give(command)
        assert driver.game.position.won, name
        driver.app.advance(1)
        if name == main_road()[-1]:
            assert type(driver.screen).__name__ == "EndingScreen"
            driver.press("ESCAPE")
        driver.press("ENTER")
    assert played[: len(main_road())] == main_road() and set(played) == set(shipped())
    assert type(driver.screen).__name__ == "GalleryScreen"
