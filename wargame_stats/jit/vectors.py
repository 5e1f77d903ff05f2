"""The compiled forms of `jit.lanes`, as LLVM's vectors, which it fits to whatever processor it runs on."""
# mypy: allow-untyped-defs, allow-untyped-decorators, allow-subclassing-any, allow-untyped-calls

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from wargame_stats.jit import lanes
from wargame_stats.jit.lanes import WIDTH

_VECTOR, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_ZEROS = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):
    pass


_LANES, _TABLE = _LanesType("Lanes"), types.Array(types.float32, 2, "C")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, lanes_type):
        super().__init__(manager, lanes_type, _VECTOR)


def _compiles(function, returns, *takes):
    """Gives `function` one signature, to which Numba converts its arguments."""

    def register(build):
        def typer(context):
            return {1: lambda a: returns(*takes), 2: lambda a, b: returns(*takes), 3: lambda a, b, c: returns(*takes)}[
                len(takes)
            ]

        type_callable(function)(typer)
        lower_builtin(function, *takes)(lambda context, builder, signature, values: build(context, builder, *values))

    return register


def _row(context, builder, table, row):
    data = context.make_array(_TABLE)(context, builder, table).data
    return builder.bitcast(builder.gep(data, [builder.mul(row, row.type(WIDTH))]), _VECTOR.as_pointer())


def _picked(builder, vector, places):
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, len(places)), list(places)))


@_compiles(lanes.load, _LANES, _TABLE, types.int64)
def _load(context, builder, table, row):
    return builder.load(_row(context, builder, table, row), align=4)


@_compiles(lanes.store, types.none, _TABLE, types.int64, _LANES)
def _store(context, builder, table, row, vector):
    builder.store(vector, _row(context, builder, table, row), align=4)
    return context.get_dummy_value()


@_compiles(lanes.plus, _LANES, _LANES, _LANES)
def _plus(context, builder, one, other):
    return builder.fadd(one, other)


@_compiles(lanes.times, _LANES, _LANES, types.float32)
def _times(context, builder, vector, factor):
    return builder.fmul(vector, _picked(builder, builder.insert_element(_ZEROS, factor, _INDEX(0)), [0] * WIDTH))


@_compiles(lanes.where_positive, _LANES, _LANES, _LANES)
def _where_positive(context, builder, vector, gates):
    return builder.select(builder.fcmp_ordered(">", gates, _ZEROS), vector, _ZEROS)


@_compiles(lanes.dot, types.float64, _LANES, _LANES)
def _dot(context, builder, one, other):
    products = builder.fmul(one, other)
    while (count := products.type.count) > 1:
        halves = (_picked(builder, products, each) for each in (range(count // 2), range(count // 2, count)))
        products = builder.fadd(*halves)
    return builder.fpext(builder.extract_element(products, _INDEX(0)), ir.DoubleType())


@_compiles(lanes.lowest_bit, types.int64, types.int64)
def _lowest_bit(context, builder, word):
    return builder.cttz(word, ir.IntType(1)(0))


@_compiles(lanes.count_bits, types.int64, types.int64)
def _count_bits(context, builder, word):
    return builder.ctpop(word)


@_compiles(lanes.funnel, types.int64, types.int64, types.int64, types.int64)
def _funnel(context, builder, high, low, shift):
    shape = ir.FunctionType(high.type, [high.type] * 3)
    return builder.call(builder.module.declare_intrinsic("llvm.fshr", [high.type], shape), [high, low, shift])
