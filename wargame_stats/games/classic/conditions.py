"""A scenario's combat table in the calculator, with the terrain and the river as its settings give them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from wargame_stats.crt import source
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.legend import Edge, Legend
from wargame_stats.crt.options import Help
from wargame_stats.crt.source import Drm, Shift, Situations, UnitCount
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.games.classic.loading.further import Hexside
from wargame_stats.games.classic.loading.schema import Settings, Terrain
from wargame_stats.games.classic.loading.values import OTHERS, PROHIBITED, fraction
from wargame_stats.scenario.loader import Loader

RIVER = "river"
Choices = dict[str, dict[str, Any]]


class ScenarioTable:
    """The table of the scenario in a folder. Its map and its units are not read, and may still have mistakes."""

    def __init__(self, folder: Path) -> None:
        loader = Loader(folder)
        loader.open()
        settings = loader.settings(Settings)
        if settings is None:
            raise InputError(*loader.mistakes)
        self.settings, self.path = settings, folder / settings.table
        beside = self.path.with_suffix(".toml")
        legend = loader.legend(beside) if beside.is_file() else Legend()
        table, self.dice = source.open_table(self.path, legend, None, None, None)
        self.table = loader.table(table, legend)
        loader.mistakes.refuse()
        self.legend = _with_every_attack_allowed(legend) if settings.combat.compulsory else legend

    def conditions(
        self,
        *,
        terrain: Annotated[str | None, Help("The defenders', as the scenario names it.")] = None,
        mobility: Annotated[str | None, Help("The attackers', where the terrain's effect goes by that.")] = None,
        river: Annotated[bool, Help("Every attacker is across a river.")] = False,
        situation: Situations = None,
        attacking_units: UnitCount = None,
        defending_units: UnitCount = None,
        shift: Shift = 0,
        drm: Drm = 0,
    ) -> Conditions:
        """Of one attack. Supply and random events are left to the strengths, the shift and the modifier."""
        named = [spelled(each) for each in source.listed_situations(situation)]
        river, name = river or RIVER in named, spelled(terrain or "")
        ground = look_up("terrain", name, self.settings.terrain) if name else Terrain()
        water = self.settings.river if river else Hexside()
        implied = [each for each in (name, RIVER * river) if each in self.legend.situations]
        named = [*implied, *(each for each in named if each != RIVER)]
        bare = source.conditions_of(self.table, replace(self.legend, situations={}), self.dice, self._heading(name), [])
        situations = source.situations_of(self.table, self.legend, None, named)
        modifiers = {each: self.legend.situations[each].drm for each in situations}
        for key, size in ((name, ground.drm), (RIVER, water.drm)):
            modifiers[key] = modifiers.get(key, 0) + size
        by_mobility = {OTHERS: 1, **ground.attack} if isinstance(ground.attack, Mapping) else {OTHERS: ground.attack}
        place, special = f"mobility (the rest are {OTHERS})", [each for each in by_mobility if each != OTHERS]
        unsaid = f"No attacker is counted as {' or '.join(special)}, whose strength {name} changes; see --mobility."
        attack = replace(
            bare,
            legend=self.legend,
            situations=situations,
            modifiers=modifiers,
            shift=ground.shift + water.shift + sum(self.legend.situations[each].shift for each in situations),
            multipliers=(
                fraction(look_up(place, mobility or OTHERS, by_mobility)) * fraction(water.attack),
                fraction(ground.defense) * fraction(water.defense),
            ),
            notes=(*bare.notes, *[unsaid] * bool(special and not mobility)),
            fractions=self.settings.combat.fractions,
        )
        return source.with_return_fire(source.adjusted(attack, shift, drm, attacking_units, defending_units), self.path)

    def _heading(self, terrain: str) -> str | None:
        if len(self.table.headings) == 1 or not terrain:
            return None
        return self.settings.terrain[terrain].heading or terrain

    def choices(self) -> tuple[Choices, Choices]:
        """Its terrains, of which one holds; and its situations, of which any may. Each with the options that say so."""
        terrains: Choices = {}
        for name, ground in self.settings.terrain.items():
            if isinstance(ground.attack, Mapping):
                for mobility in dict.fromkeys([OTHERS, *ground.attack]):
                    terrains[f"{name}, attacked by {mobility}"] = {"terrain": name, "mobility": mobility}
            elif ground.cost != PROHIBITED:
                terrains[name] = {"terrain": name}
        others = [name for name in self.legend.situations if name not in (*self.settings.terrain, RIVER)]
        return terrains, {RIVER: {RIVER: True}} | {name: {"situation": [name]} for name in others}


def _with_every_attack_allowed(legend: Legend) -> Legend:
    """Where combat is compulsory, an attack that the legend would forbid is read on the end column."""
    below, above = (Edge() if edge and edge.no_attack else edge for edge in (legend.below, legend.above))
    return replace(legend, below=below, above=above)
