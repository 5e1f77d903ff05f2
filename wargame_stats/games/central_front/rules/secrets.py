"""The game as one side may imagine it, without the other's nuclear plots (19.4) or hidden territorials (16.1)."""

import numpy as np

from wargame_stats.board.stacks import NOBODY
from wargame_stats.chance.streams import bits, game_streams
from wargame_stats.engine.log import emptied
from wargame_stats.engine.position import Status
from wargame_stats.games.central_front.rules.state import NATO_GROUND, PACT, Arrival, State, Stream
from wargame_stats.jit.rules import Array, Record, Records, copied, copied_record
from wargame_stats.players.regular.field import Field, fresh
from wargame_stats.players.regular.turn_plans import imagined_minds


def imagine(state: State, side: int, enemy_aim: int, seed: int, number: int) -> State:
    streams, field = game_streams(seed, number, Stream.PLAYERS + 3), state.field
    game, plots = copied_record(state.game), copied(state.plots)
    _forget_plots(plots, game, 1 - side)
    return state._replace(
        field=fresh(field)._replace(costs=field.costs.copy(), costs_back=field.costs_back.copy()),
        minds=imagined_minds(state.minds, side, streams[Stream.PLAYERS :]),
        game=game,
        party=copied_record(state.party),
        proxy=copied_record(state.proxy),
        attack=copied_record(state.attack),
        offers=np.zeros_like(state.offers),
        ew=state.ew.copy(),
        stations=_stations_anew(field, streams["key"][-1]) if side == PACT else state.stations.copy(),
        plots=plots,
        route=state.route.copy(),
        path=np.zeros_like(state.path),
        streams=streams,
        log=emptied(state.log),
        tallies=state.tallies.copy(),
    )


def _forget_plots(plots: Records, game: Record, enemy: int) -> None:
    """They fall before anyone moves, so no plan could avoid them. The enemy is given its points back."""
    theirs = np.asarray(plots)[enemy::2]
    game["nuclear"][enemy] += theirs["points"].sum()
    theirs["points"] = theirs["hex"] = theirs["side"] = 0


def _stations_anew(field: Field, key: np.uint64) -> Array:
    """Each unit still hidden is in any city that the Pact has not been beside."""
    ground, stacks, units = np.asarray(field.ground), np.asarray(field.stacks), np.asarray(field.units)
    stations = np.full(len(ground), NOBODY, np.int64)
    if field.clock["turn"] >= 0:
        hidden = np.flatnonzero((units["arrival"] == Arrival.HIDDEN) & (units["status"] == Status.WAITING))
        cities = np.flatnonzero(ground["city"] & (ground["areas"] & NATO_GROUND != 0))
        seen = (stacks["control"][np.asarray(field.reach.nodes)["neighbours"][cities]] == PACT).any(axis=1)
        unseen = cities[~seen & (stacks["side"][cities] != PACT)]
        chosen = unseen[np.argsort(bits(key, unseen))][: len(hidden)]
        stations[chosen] = hidden[: len(chosen)]
    return stations
