from betafite.app import routes
from plates.campaign import shipped
from tests.support.campaign import solution


def test_the_whole_campaign_is_won_by_mouse_from_an_empty_save_going_by_next(driver):
    driver.app.open(routes.Resume())
    driver.click("Play")
    for name in shipped():
        assert driver.screen.session.key == name
        for command in solution(name):
            driver.give(command)
        assert driver.game.position.won, name
        driver.app.advance(1)
        driver.press("ENTER")
    assert type(driver.screen).__name__ == "GalleryScreen"
