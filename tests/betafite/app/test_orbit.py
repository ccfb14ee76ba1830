"""Dragging the camera round."""

from tests.support.driver import Driver


def test_an_orbit_is_drawn_without_building_the_interface_again_until_it_ends(tmp_path):
    driver = Driver(tmp_path)
    driver.open("midnight")
    driver.button("machine", True)
    app, camera = driver.app, driver.screen.stages.camera
    x, y = app.router.mouse
    builds, bearings = [], []
    for step in range(1, 6):
        app.mouse_move(x + 20 * step, y)
        assert app.advance(1 / 60)
        builds.append(app.build())
        bearings.append(camera.aim.bearing)
    assert bearings == sorted(set(bearings))
    assert builds[-1] is builds[1]
    driver.button("machine", False)
    assert app.build() is not builds[-1]
    driver.close()
