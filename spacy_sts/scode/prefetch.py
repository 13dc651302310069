"""Letting a kernel ask the processor for memory ahead of its use, which numba cannot do."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic
def prefetch(typing_context: Any, address: Any) -> Any:
    """Hint that the cache line at this address will be written soon. This cannot fault."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_writing, in_every_cache, as_data = number(1), number(3), number(1)
        line = builder.inttoptr(arguments[0], pointer)
        builder.call(hint, [line, for_writing, in_every_cache, as_data])

    return types.void(types.int64), generate
