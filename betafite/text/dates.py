"""Dates, in the words of the catalogue."""

from datetime import date

from betafite.text.messages import _
from components.message import N_

MONTHS = (
    N_("January {year}"), N_("February {year}"), N_("March {year}"), N_("April {year}"),
    N_("May {year}"), N_("June {year}"), N_("July {year}"), N_("August {year}"),
    N_("September {year}"), N_("October {year}"), N_("November {year}"), N_("December {year}"),
)  # fmt: skip
DAYS = (
    N_("{day} January {year}"), N_("{day} February {year}"), N_("{day} March {year}"), N_("{day} April {year}"),
    N_("{day} May {year}"), N_("{day} June {year}"), N_("{day} July {year}"), N_("{day} August {year}"),
    N_("{day} September {year}"), N_("{day} October {year}"), N_("{day} November {year}"), N_("{day} December {year}"),
)  # fmt: skip
"""A month's name may take another form after a day, so each is a whole message."""
WEEKDAYS = N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun")


def date_words(day: date) -> str:
    return _(DAYS[day.month - 1], day=day.day, year=day.year)


def month_words(day: date) -> str:
    return _(MONTHS[day.month - 1], year=day.year)
