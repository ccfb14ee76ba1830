"""The plan view and the key for every path, on the editor's machine."""

from tests.support.cases import CASES


def test_a_piece_is_stood_where_the_plan_view_is_clicked_and_a_held_key_shows_the_paths(author):
    me = author().edit(CASES / "levels" / "give-ground.toml")
    me.press("P")
    me.app.build()
    me.wait(1)
    stage = me.editor.page.stage
    assert stage.camera.aim.elevation == 90
    me.click("canker", (2, 8))
    assert any(blight.kind == "canker" and blight.at == (2, 8) for blight in me.draft.machine.blight)
    me.app.mouse_move(1, 1)
    counts = []
    for down in (True, False):
        me.key("D", down)
        me.app.build()
        counts.append(len(me.editor.page.stage.forecast_layers().under))
    assert counts[0] > counts[1]
