"""Supply that is carried and used up."""


def stores_of(game, side):
    return [unit for unit in game.chosen(game.stores["units"]) if unit.side == side]


def unspent(game, side):
    return [unit for unit in stores_of(game, side) if unit.hex and not unit.spent]


def feeds(game, store, units):
    return store.hex and all(game.board.grid.distance(store.hex, unit.hex) <= game.stores["range"] for unit in units)


def is_fed(game, unit):
    stores = stores_of(game, unit.side)
    return not stores or any(feeds(game, store, [unit]) for store in stores if store.spent)


def store_for_overrun(game, units):
    """The one that it must spend, if any."""
    feeding = [store for store in stores_of(game, units[0].side) if feeds(game, store, units)]
    return feeding[0] if feeding and not any(store.spent for store in feeding) else None


def use_up(game, side):
    for store in game.each_of(store for store in stores_of(game, side) if store.spent and store.left):
        game.log.expect("stores", "eliminated", unit=store.name, hex=store.hex or "")
        store.hex, store.lost, store.waiting, store.exited = None, store.steps, False, False
        game.log.note("store used up")
