"""`betafite add`."""

from collections.abc import Sequence

from msgspec import structs

from betafite.cli.inputs import level_bytes, level_path, library
from betafite.cli.log_input import played
from betafite.cli.printing import DONE, FAILED, failure, say, warn
from betafite.progress.receiving import receive_win
from betafite.saves import SaveStore
from betafite.saves.library import OnClash, PackClash
from betafite.text import _, level_words, ngettext, words
from betafite.text.credits import credited_title
from plates import logs
from plates.files.reading import BadInput, CheckFailed
from plates.packs import Pack, checked, is_pack, read_pack, unzipped
from plates.sources import ZIP, level_or_log, own_text


def add(names: Sequence[str], on_clash: str | None, player: str | None) -> int:
    highest = DONE
    for name in names:
        try:
            status = _add(name, OnClash[on_clash or "ASK"], player)
        except (BadInput, CheckFailed) as error:
            status, lines = failure(error)
            warn(*lines)
        highest = max(highest, status)
    return highest


def _add(name: str, on_clash: OnClash, player: str | None) -> int:
    if (path := level_path(name)) and is_pack(path):
        return _add_pack(read_pack(path), on_clash)
    data, source = level_bytes(name)
    if data.startswith(ZIP):
        return _add_pack(unzipped(data, source), on_clash)
    if isinstance(found := level_or_log(data, source), logs.Log):
        if not played(found, logs.replay).position.won:
            raise CheckFailed(_("{name}: this game is not won, so it has no score to keep", name=name))
        receive_win(SaveStore(), structs.replace(found, player=player or found.player), path)
        say(_("{name}: the win now stands beside the pars of {title}", name=name, title=level_words(found.level.title)))
        return DONE
    file, is_new = library().add_level(found, own_text(data))
    facts = {"title": credited_title(found), "name": f"{file.parent.name}/{file.stem}"}
    say(_("Added {title}, as {name}", **facts) if is_new else _("{title} is already here, as {name}", **facts))
    return DONE


def _add_pack(pack: Pack, on_clash: OnClash) -> int:
    pack = checked(pack)
    try:
        group, is_new = library().add_pack(pack, on_clash)
    except PackClash as clash:
        facts = {"source": pack.source, "title": clash.group.heading}
        text = _("{source}: another pack is here as {title}. Add this one with --replace or --keep-both", **facts)
        raise BadInput(text) from None
    for warning in pack.warnings:
        warn(_("warning: {warning}", warning=warning.message))
    if pack.left_out:
        warn(_("These levels are left out:"), *map(words, BadInput(*pack.left_out).messages()))
    if is_new:
        count = len(group.paths)
        say(ngettext("Added {title}: {count} level", "Added {title}: {count} levels", count, title=group.heading))
    else:
        say(_("{title} is already here", title=group.heading))
    return FAILED if pack.left_out else DONE
