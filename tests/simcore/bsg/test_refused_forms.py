"""An effect that parses, but that the rules would not carry out as it reads, is refused at its column."""

import pytest

from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.data.packing import pack_rules
from evenkeel.simcore.errors import InputError

from .positions import Position, Seat

BASE, EVENT, SHIP, PERSISTENT = "BSG1-004", "BSG1-027", "BSG1-147", "BSG1-061"
PILOT, OFFICER = "BSG1-098", "BSG1-109"
GAIN = "gain(you,1)"


def pack_with(key: str, **fields: str) -> None:
    components = shipped_components()
    tables: dict[str, dict[str, object]] = {
        "bases": {},
        "cards": {PILOT: components.cards[PILOT], OFFICER: components.cards[OFFICER]},
    }
    table = "bases" if key in components.bases else "cards"
    tables[table][key] = getattr(components, table)[key].model_copy(update=fields)
    pack_rules(components.model_copy(update=tables))


@pytest.mark.parametrize(
    ("key", "marked", "message"),
    [
        (EVENT, "play: lose(all(^player[challenging]),1)", "never `challenging`"),
        (EVENT, "play: move(pick(^unit[hand,alert/reserve]),deck)", "never `alert`"),
        (EVENT, "play: power(target(^threat[exhausted]),+1)@phase", "never `exhausted`"),
        (EVENT, "play: sacrifice(pick(^personnel[supply,mine]))", "no type"),
        (EVENT, "play: exhaust(target(^stack[max_power(2)]))", "no type"),
        (EVENT, "play: exhaust(target(^asset[Cylon/Pilot]))", "no type"),
        (EVENT, "play: gain(you,supplies(^target(unit)))", "only a resource stack"),
        (EVENT, "play: gain(you,mystic(^you))", "no mystic value"),
        (EVENT, "play: grant(target(mission),^Link)@phase", "only where it is printed"),
        (EVENT, "play: commit(^self)", "does nothing"),
        (EVENT, "play: discount(^-1)@next_action", "below 0"),
        (EVENT, "play: as(target(opponent)){^extra_action(1)}", "inside `as`"),
        (EVENT, "play: special(^red_shield,target(threat),you)", "works only in"),
        (EVENT, "play: commit_exhaust(^pick(unit[Cylon/Pilot,Sniper/Strafe]))", "too many filters"),
        (EVENT, f"play pay(exhaust(^pick(stack[mine]))): {GAIN}", "could spend this stack"),
        (EVENT, f"play pay(commit(^pick(ship[mine]))): {GAIN}", "single `target`"),
        (BASE, "static: power(^self,+1)", "does nothing"),
        (BASE, f"act pay(commit(^self)): {GAIN}", "does nothing"),
        (BASE, "^on(spends(you)) may pay(exhaust(self)): generate(security,1)", "a base is spent"),
        (SHIP, f"on(enters(^threat)): {GAIN}", "never happens"),
        (SHIP, f"on(challenges(^mission)): {GAIN}", "never happens"),
        (SHIP, f"on(resolves(^unit)): {GAIN}", "never happens"),
        (SHIP, f"act pay(commit(pick(unit)); commit(^pick(ship))): {GAIN}", "choose them together"),
        (SHIP, f"act pay(exhaust(self); exhaust(^self)): {GAIN}", "choose them together"),
        (SHIP, "static: ^strip(all(unit),Cylon)", "cannot `strip`"),
        (SHIP, "static: ^power(all(unit[max_power(2)]),+1)", "only a ban"),
        (SHIP, "static if(exists(unit[max_power(2)])): ^grant(self,Sniper)", "only a ban"),
        (SHIP, "would(resolves(mission[mine])) may pay(commit(self)): fulfil(1,^unit[Pilot/Cylon])", "one unit"),
        (SHIP, "^act: special(surprise_defender)", "is for a unit's text"),
        (
            SHIP,
            "on(spends(you)) may pay(commit(self)): generate(security,1) | "
            "^on(spends(you)) may pay(commit(self)): generate(logistics,1)",
            "at most one",
        ),
        (PERSISTENT, f"^act pay(commit(self)): {GAIN}", "never committed"),
        (PERSISTENT, f"^on(enters(self)): {GAIN}", "only to a unit"),
    ],
)
def test_an_effect_that_would_not_work_is_refused(key: str, marked: str, message: str) -> None:
    with pytest.raises(InputError, match=f"{key}.effect, column {marked.index('^') + 1}: .*{message}"):
        pack_with(key, effect=marked.replace("^", ""))


def test_a_requirement_names_no_state() -> None:
    with pytest.raises(InputError, match=r"resolve, column 3: .*only filters"):
        pack_with(PERSISTENT, resolve="1 unit[reserve]")


@pytest.mark.parametrize(("alert", "is_usable"), [("Viper 113", False), ("Viper 113; Viper 229", True)])
def test_no_card_pays_two_parts_of_a_cost(alert: str, is_usable: bool) -> None:
    changes = {f"cards.{SHIP}.effect": f"act pay(commit_exhaust(self); commit(pick(ship))): {GAIN}"}
    assert Position(Seat(alert=alert), changes=changes).can("use Viper 113") == is_usable
