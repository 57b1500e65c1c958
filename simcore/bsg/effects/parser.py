"""Reads the effect notation into a tree.

effect    = ability { "|" ability }
ability   = term { "if(" terms ")" | "may" | "once" | "pay(" steps ")" } ":" steps
steps     = step { ";" step }
step      = register "=" term | term [ "@" word ] { "{" steps "}" }
term      = [ "!" ] ( number [ "*" term ] | 'title' | word [ "(" terms ")" ] [ "[" filters "]" ] )
filters   = term { "/" term } { "," term { "/" term } }
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

MAX_DEPTH = 16
MAX_DIGITS = 2
_TOKEN = re.compile(r"[+-]?[0-9]+|[A-Za-z_][A-Za-z0-9_]*|'[^']*'|\"[^\"]*\"|\S")
_NUMBER = re.compile(r"[+-]?[0-9]+")
_WORD = re.compile(r"[A-Za-z_]\w*")


class NotationError(Exception):
    """A mistake at a column, counted from 0."""

    def __init__(self, column: int, message: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(frozen=True)
class Term:
    """A word with its arguments and filters, a quoted title, or a number with the term that it multiplies."""

    column: int
    word: str = ""
    arguments: tuple["Term", ...] = ()
    filters: tuple[tuple["Term", ...], ...] = ()
    negated: bool = False
    number: int | None = None
    title: str | None = None

    def refuse(self, message: str) -> NoReturn:
        raise NotationError(self.column, message)


@dataclass(frozen=True)
class Statement:
    term: Term
    register: Term | None = None
    duration: Term | None = None
    blocks: tuple[tuple["Statement", ...], ...] = ()


@dataclass(frozen=True)
class Text:
    """The parsed text of one ability."""

    timing: Term
    conditions: tuple[Term, ...] = ()
    may: Term | None = None
    once: Term | None = None
    costs: tuple[Statement, ...] = ()
    steps: tuple[Statement, ...] = ()


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = [(match.start(), match[0]) for match in _TOKEN.finditer(text)]
        self._tokens.append((len(text), ""))
        self._place = self._depth = 0

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[min(self._place + ahead, len(self._tokens) - 1)][1]

    def _refuse(self, expected: str) -> NoReturn:
        column, token = self._tokens[self._place]
        raise NotationError(column, f"expected {expected}, not {f'`{token}`' if token else 'the end'}")

    def skip(self, token: str) -> bool:
        found = self._peek() == token
        self._place += found
        return found

    def expect(self, token: str) -> None:
        if not self.skip(token):
            self._refuse(f"`{token}`" if token else "the end")

    def _nest(self, change: int) -> None:
        self._depth += change
        if self._depth > MAX_DEPTH:
            raise NotationError(self._tokens[self._place][0], f"this is nested more than {MAX_DEPTH} deep")

    def word(self) -> Term:
        column, token = self._tokens[self._place]
        if not _WORD.fullmatch(token):
            self._refuse("a word")
        self._place += 1
        return Term(column, token)

    def number(self) -> Term:
        column, token = self._tokens[self._place]
        if not _NUMBER.fullmatch(token):
            self._refuse("a number")
        if len(token.lstrip("+-")) > MAX_DIGITS:
            raise NotationError(column, f"a number has at most {MAX_DIGITS} digits")
        self._place += 1
        return Term(column, number=int(token))

    def _terms(self, separator: str) -> tuple[Term, ...]:
        terms = [self.term()]
        while self.skip(separator):
            terms.append(self.term())
        return tuple(terms)

    def _arguments(self) -> tuple[Term, ...]:
        if not self.skip("("):
            return ()
        arguments = self._terms(",")
        self.expect(")")
        return arguments

    def _filters(self) -> tuple[tuple[Term, ...], ...]:
        if not self.skip("["):
            return ()
        filters = [self._terms("/")]
        while self.skip(","):
            filters.append(self._terms("/"))
        self.expect("]")
        return tuple(filters)

    def term(self) -> Term:
        self._nest(+1)
        column, token = self._tokens[self._place]
        if _NUMBER.fullmatch(token):
            number = self.number().number
            term = Term(column, number=number, arguments=(self.term(),) if self.skip("*") else ())
        elif len(token) > 1 and token[0] in "'\"":
            self._place += 1
            term = Term(column, title=token[1:-1])
        else:
            negated = self.skip("!")
            term = Term(column, self.word().word, self._arguments(), self._filters(), negated)
        self._nest(-1)
        return term

    def _statement(self) -> Statement:
        if self._peek(1) == "=":
            register = self.word()
            self.expect("=")
            return Statement(self.term(), register)
        term, blocks = self.term(), []
        duration = self.word() if self.skip("@") else None
        while self.skip("{"):
            blocks.append(self._statements())
            self.expect("}")
        return Statement(term, None, duration, tuple(blocks))

    def _statements(self) -> tuple[Statement, ...]:
        self._nest(+1)
        statements = [self._statement()]
        while self.skip(";"):
            statements.append(self._statement())
        self._nest(-1)
        return tuple(statements)

    def ability(self) -> Text:
        timing, may, once = self.term(), None, None
        conditions: tuple[Term, ...] = ()
        costs: tuple[Statement, ...] = ()
        while not self.skip(":"):
            if self._peek() not in ("if", "may", "once", "pay"):
                self._refuse("`:`, `if`, `may`, `once` or `pay`")
            clause = self.word()
            if clause.word == "may":
                may = clause
            elif clause.word == "once":
                once = clause
            else:
                self.expect("(")
                if clause.word == "if":
                    conditions += self._terms(",")
                else:
                    costs += self._statements()
                self.expect(")")
        return Text(timing, conditions, may, once, costs, self._statements())


@lru_cache(maxsize=2048)
def parse_effect(text: str) -> tuple[Text, ...]:
    if not text.strip():
        return ()
    parser = _Parser(text)
    abilities = [parser.ability()]
    while parser.skip("|"):
        abilities.append(parser.ability())
    parser.expect("")
    return tuple(abilities)


def parse_term(text: str) -> Term:
    parser = _Parser(text)
    term = parser.term()
    parser.expect("")
    return term


def parse_requirement(text: str) -> list[tuple[Term, Term]]:
    """A mission's requirement, such as `1 unit[Officer] + 2 ship`, as counts and descriptions."""
    if not text.strip():
        return []
    parser = _Parser(text.replace("+", ";"))  # or `+1` would be read as a number
    terms = [(parser.number(), parser.term())]
    while parser.skip(";"):
        terms.append((parser.number(), parser.term()))
    parser.expect("")
    return terms
