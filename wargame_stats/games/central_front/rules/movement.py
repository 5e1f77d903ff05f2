"""A party's move: onto the map, out of a zone, along its column's route, and off the map (5, 6.2, 12)."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, FAR, TARIFF_MARKS, Mover, begin, expand, include, seed, trace
from wargame_stats.board.stacks import NOBODY
from wargame_stats.chance.streams import pick
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import MP, Status
from wargame_stats.games.central_front.mechanics.rolls import gets_away
from wargame_stats.games.central_front.mechanics.scoring import points_for_exit
from wargame_stats.games.central_front.rules.costs import LEAVING_A_ZONE
from wargame_stats.games.central_front.rules.judgement import price_of_acting
from wargame_stats.games.central_front.rules.party import is_engaged, lift_party, party_traits, set_party_down, spend
from wargame_stats.games.central_front.rules.pieces import BARRED, ZONE, finds_static, reveal_statics
from wargame_stats.games.central_front.rules.state import NATO, NO_COLUMN, PACT, Roll, Score, State, Stream, die
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.guns import choose_gun_hex
from wargame_stats.players.regular.moves import choose_hex


@rule
def try_to_move(state: State, mind: Mind) -> bool:
    """Let the player choose among the party's legal moves, and make the one chosen."""
    party = state.party
    origin, engaged = party.hex, is_engaged(state)
    toll = LEAVING_A_ZONE + MP * party.flipped if engaged else 0
    if party.left <= toll or (engaged and party.begun) or (party.follows and origin != OFF_MAP):
        return False
    lift_party(state)
    _find_reach(state, party.left - toll, engaged or party.disengaged)
    way_out, points = _choose_exit(state, mind, party.left - toll)
    end = _choose_end(state, mind, origin, engaged)
    exits = way_out != OFF_MAP and (mind.plan.random or not _scores_more(state, end, points))
    end = way_out if exits else end
    moves = exits or (end != origin and end != OFF_MAP)
    if moves and engaged:
        spend(state, toll)
        party.disengaged = True
        moves = _leave_zone(state, origin)
        party.stopped = not moves
    if moves:
        _travel(state, end, exits)
    else:
        set_party_down(state, origin)
    return moves


@rule
def _find_reach(state: State, budget: int, shuns_zones: bool) -> None:
    field, party = state.field, state.party
    begin(field.reach)
    if party.follows:
        _follow_the_column(state, budget)
        return
    if party.hex != OFF_MAP:
        seed(field.reach, party.hex, 0)
    else:
        unit = field.units[party.units[0]]
        for here in field.gates:
            is_own = here == unit.gate if party.leads else field.ground[here].entries & unit.entry != 0
            if is_own and _entry_cost(state, here) <= budget:
                seed(field.reach, here, _entry_cost(state, here))
    mover = Mover(budget, BARRED | ZONE * shuns_zones, ZONE + 0, ZONE + 0, 0, 0, 0)
    expand(field.reach, field.stacks, mover, field.routes.nodes, 0, state.rules.tariffs[party_traits(state)])


@rule
def _entry_cost(state: State, here: int) -> int:
    """Each unit waits behind those before it (12.1, 12.14, 12.15)."""
    stack, node = state.field.stacks[here], state.field.reach.nodes[here]
    if node.marks & BARRED or (stack.closed and state.game.phasing == NATO):
        return FAR
    return int(MP // 2 + stack.queue * (MP // 2 if state.field.ground[here].on_autobahn else MP) + node.toll)


@rule
def _follow_the_column(state: State, budget: int) -> None:
    """12.23."""
    reach, tariff = state.field.reach, state.rules.tariffs[party_traits(state)]
    spent, last = _entry_cost(state, state.route[0]), OFF_MAP
    for i in range(state.game.route):
        here = state.route[i]
        node = reach.nodes[here]
        for way in range(SIDES):
            if last != OFF_MAP and reach.nodes[last].neighbours[way] == here:
                spent += tariff[reach.nodes[last].costs[way], node.marks >> TARIFF_MARKS]
        if spent > min(budget, CLOSED - 1) or node.marks & BARRED or node.spent != FAR:
            return
        include(reach, here, spent, last)
        if node.marks & ZONE:
            return
        last = here


@rule
def _choose_end(state: State, mind: Mind, origin: int, engaged: bool) -> int:
    field, party = state.field, state.party
    column = field.units[party.units[0]].column if party.leads or party.follows else NO_COLUMN
    _shut_other_columns(state, mind, column, True)
    price = price_of_acting(state, mind) * (mind.plan.tenacity if engaged else 1.0)  # it may pay, and yet not get away
    if state.proxy.range:
        end = choose_gun_hex(field, mind, state.proxy, origin, price)
    else:
        end, _ = choose_hex(field, mind, state.proxy, origin, price)
    _shut_other_columns(state, mind, column, False)
    return end


@rule
def _shut_other_columns(state: State, mind: Mind, column: int, shut: bool) -> None:
    """An entering column stacks only within itself (12.24)."""
    field = state.field
    if column != NO_COLUMN:
        for i in range(field.reach.progress.reached):
            top = field.stacks[field.reach.reached[i]].first
            mind.outlook[field.reach.reached[i]].shut = shut and top != NOBODY and field.units[top].column != column


@rule
def _exit_cost(state: State, here: int) -> int:
    """That of one more hex of the road (5.42, 5.32, 5.12)."""
    party, field = state.party, state.field
    if field.ground[here].on_autobahn:
        return int(MP // 2 + party.flipped * (MP // 2))
    crowded = (party.count > 1 or field.units[party.units[0]].regiment) and field.stacks[here].first != NOBODY
    return int((MP if crowded else MP // 2) + party.flipped * MP)


@rule
def _exit_points(state: State, u: int, here: int) -> int:
    unit, ground = state.field.units[u], state.field.ground[here]
    multiplier = state.rules.multipliers[ground.exit, state.field.clock.turn]
    return int(points_for_exit(unit.attack + 0, unit.friction + 1, multiplier, ground.halves_exit))


@rule
def _choose_exit(state: State, mind: Mind, budget: int) -> tuple[int, int]:
    """The exit in reach that scores most, with its points."""
    field, first = state.field, state.party.units[0]
    if mind.side != PACT or field.units[first].airborne or (mind.plan.random and pick(mind.rng, 2) == 0):
        return OFF_MAP + 0, 0
    best, chosen = 0, OFF_MAP
    for i in range(field.reach.progress.reached):
        here = field.reach.reached[i]
        ground, node = field.ground[here], field.reach.nodes[here]
        is_free = node.marks & ZONE == 0 or here == state.party.hex  # it has allowed for leaving the zone that it is in
        may_exit = ground.exit > 0 and is_free and node.spent + _exit_cost(state, here) <= budget
        if may_exit and _exit_points(state, first, here) > best:
            best, chosen = _exit_points(state, first, here), here
    return chosen, best


@rule
def _scores_more(state: State, end: int, points: int) -> bool:
    """Whether the hex that a party would choose is an empty objective, worth more than its exit."""
    return bool(end != OFF_MAP and state.field.ground[end].points > points and state.field.stacks[end].first == NOBODY)


@rule
def _leave_zone(state: State, origin: int) -> bool:
    """6.21 to 6.24. The party is already lifted, so that the hex holds only those who stay."""
    field, side = state.field, state.game.phasing
    automatic = _exerts_zone(state, origin, False)
    if field.stacks[origin].zones[1 - side] == 1:
        for there in field.neighbours[origin]:
            automatic |= there != OFF_MAP and field.stacks[there].side == 1 - side and _exerts_zone(state, there, True)
    rolled = 0 if automatic else die(state, Stream.ZONES)
    away = bool(gets_away(automatic, rolled))
    note(state.log, Event.ROLL, side, NA, origin, Roll.LEAVE_ZONE.value, int(away)).roll = rolled
    return away


@rule
def _exerts_zone(state: State, here: int, as_company: bool) -> bool:
    u = state.field.stacks[here].first
    while u != NOBODY:
        unit = state.field.units[u]
        if unit.exerts_zone and (unit.company or not as_company):
            return True
        u = unit.next
    return False


@rule
def _travel(state: State, end: int, exits: bool) -> None:
    """A static unit that is found on the way halts the party beside it, if it has room to stand there (16.1)."""
    field, party, path, side = state.field, state.party, state.path, state.game.phasing
    origin, length = party.hex, trace(field.reach, end, state.path)
    first, last = length - 1 if origin == OFF_MAP else length - 2, 0
    for i in range(first, -1, -1):
        if finds_static(state, side, path[i]):
            last, exits = i, False
            break
    spend(state, field.reach.nodes[path[last]].spent + (_exit_cost(state, end) if exits else 0))
    if origin == OFF_MAP:
        field.stacks[path[first]].queue += 1
    for member in range(party.count):
        note(state.log, Event.MOVE, side, party.units[member], origin, 0, 0)
        for i in range(first, last - 1, -1):
            note(state.log, Event.STEP, side, party.units[member], path[i], 0, 0)
    for i in range(first, last - 1, -1):
        take_control(state.field.stacks, state.log, side, path[i])
        extend_route(state, path[i])
    if exits:
        _leave_map(state, end)
    else:
        set_party_down(state, path[last])
        reveal_statics(state, side, path[last])


@rule
def extend_route(state: State, here: int) -> None:
    if state.party.leads and state.game.route < len(state.route):
        state.route[state.game.route] = here
        state.game.route += 1


@rule
def _leave_map(state: State, here: int) -> None:
    party = state.party
    for i in range(party.count):
        unit, points = state.field.units[party.units[i]], _exit_points(state, party.units[i], here)
        note(state.log, Event.EXIT, PACT + 0, party.units[i], here, NA, points)
        unit.status, unit.acting, unit.done = Status.EXITED, False, True
        state.game.score[Score.EXITS.value] += points
        state.field.stacks[here].closed |= unit.exerts_zone
    party.count, party.stopped = 0, True
