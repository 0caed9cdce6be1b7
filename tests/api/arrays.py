"""Has NumPy write .npy files into a folder, and prints as JSON what each one holds."""
import itertools
import json
import sys

import numpy

random = numpy.random.default_rng(1)
files = []


def save(name, array, version=None, code=None):
    path = f"{sys.argv[1]}/{len(files)}.npy"
    with open(path, "wb") as file:
        numpy.lib.format.write_array(file, array, version)
    cells = None if code else array.astype("int64").tolist()
    files.append({"name": name, "path": path, "stack": array.ndim == 3, "cells": cells, "code": code})


for order, kind in itertools.product("<>", "i1 u1 i2 u2 i4 u4 i8 u8 f4 f8".split()):
    dtype = order + kind
    stack = random.integers(0 if kind[0] == "u" else -120, 100, (3, 5, 7)).astype(dtype)
    save(dtype, stack[0])
    save(f"{dtype} in Fortran order", numpy.asfortranarray(stack[0]))
    save(f"{dtype} sliced", stack[1, ::-1, ::2])
    save(f"{dtype} stacked", stack)
    save(f"{dtype} stacked in Fortran order", numpy.asfortranarray(stack))

grid = numpy.array([[-2, -3, 3], [-5, -10, 1]])
for major in 1, 2, 3:
    save(f"version {major}", grid, (major, 0))
save("no grids", numpy.zeros((0, 2, 2)))
for dtype in "bool", "object", "float16", "complex128", "U3", "datetime64[s]", "i4,f8":
    save(dtype, grid.astype(dtype), code="not_a_grid")
save("a field named in Greek", numpy.zeros((2, 2), [("\u03b1", "i4")]), (3, 0), "not_a_grid")
save("no dimensions", numpy.array(5), code="not_a_grid")
save("one dimension", grid[0], code="not_a_grid")
save("no columns", grid[:, :0], code="empty_grid")
save("fractions", grid / 2, code="invalid_cell")
save("huge values", grid << 31, code="invalid_cell")
json.dump(files, sys.stdout)
