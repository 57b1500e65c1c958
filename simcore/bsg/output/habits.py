"""What a BSG player does in a game, in the words that `exploit` uses."""

from ...game.measures import Habit

_DRAWN = "cards_drawn"

HABITS = [
    Habit("mulligan", "takes a mulligan in {amount} of games"),
    Habit("challenges", "challenges a player {amount} times a game"),
    Habit("challenges_undefended", "makes {amount} undefended challenges a game"),
    Habit("defences", "defends {amount} times a game"),
    Habit("threat_challenges", "challenges a Cylon threat {amount} times a game"),
    Habit("cylon_passes", "passes in a Cylon attack {amount} times a game"),
    Habit("missions_resolved", "resolves {amount} missions a game"),
    Habit("base_used", "uses its base's text in {amount} of games"),
    Habit("cards_played", "plays {item} in {amount} of the games in which it draws it", _DRAWN),
    Habit("cards_used", "uses the text of {item} in {amount} of the games in which it draws it", _DRAWN),
    Habit("cards_made_resource", "makes a resource of {item} in {amount} of the games in which it draws it", _DRAWN),
]
