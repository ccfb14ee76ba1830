"""Acts on each route of sharing."""

from betafite.app import routes
from betafite.app.app import App
from betafite.app.sharing.browser import BrowserScreen
from betafite.app.sharing.copying import copy_level, copy_win
from betafite.app.sharing.opening import open_files, paste
from betafite.app.sharing.pack_maker import PackMakerScreen
from betafite.app.sharing.scores import ScoresScreen


def open_sharing(app: App, route: routes.SharingRoute) -> None:
    match route:
        case routes.Paste():
            paste(app)
        case routes.OpenFiles(paths):
            open_files(app, paths)
        case routes.Browse():
            app.push(BrowserScreen(app))
        case routes.CopyLevel(level):
            copy_level(app, level)
        case routes.CopyWin(game, helped):
            copy_win(app, game, helped)
        case routes.Scores(key, level):
            app.push(ScoresScreen(app, key, level))
        case routes.MakePack():
            app.push(PackMakerScreen(app))
