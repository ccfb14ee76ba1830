"""Which languages the player's system asks for, and which of the game's comes nearest."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""In gettext's order. Only the first that is set counts, and it may hold a list."""
MACOS_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def system_languages() -> list[str]:
    """The most wanted first, as the system spells them: `de_AT.UTF-8`, or `zh-Hans-CN`."""
    named = next(filter(None, map(os.environ.get, VARIABLES)), "")
    # Python itself, and some terminals, set a locale that names no language.
    tags = [tag for tag in named.split(":") if _parts(tag)[0] not in ("", "C", "POSIX", "UTF")]
    if tags:
        return tags
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return [windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return macos_languages(Path.home()) if sys.platform == "darwin" else []


def macos_languages(home: Path) -> list[str]:
    import plistlib

    with suppress(OSError, ValueError):
        return list(plistlib.loads((home / MACOS_PREFERENCES).read_bytes()).get("AppleLanguages", ()))
    return []


def best_match(tags: Iterable[str], codes: Sequence[str]) -> str | None:
    """A region falls back to its language, but a script does not: Taiwan is not given Simplified Chinese."""
    for parts in map(_parts, tags):
        language = parts[0]
        if narrower := [code for code in codes if code.startswith(f"{language}_")]:
            for detail in (*parts[1:], _script(parts)):
                if f"{language}_{detail}" in narrower:
                    return f"{language}_{detail}"
        if language in codes:
            return language
    return None


def _parts(tag: str) -> list[str]:
    return re.split("[-_]", re.split("[.@]", tag)[0])


def _script(parts: Sequence[str]) -> str:
    from babel.core import get_global

    likely = get_global("likely_subtags")
    full = [*parts, *_parts(likely.get("_".join(parts[:2])) or likely.get(parts[0], ""))]
    return next((part for part in full if len(part) == 4), "")
