from betafite.app import routes


def test_a_full_atlas_is_emptied_and_then_grows_and_the_screen_is_the_same(driver):
    driver.app.change_settings(reduced_motion=True)
    driver.app.open(routes.Help())
    roomy = driver.screenshot()
    driver.forget_pictures(side=512)
    assert driver.screenshot() == roomy and driver.app.builder.atlas.side > 512
