"""The album ILP of Bosselut et al. (2016, section 3), solved to proven optimality.

`problem` states it. `paths` solves the terms between neighbours exactly, `dual` bounds the rest,
`search` branches on that bound, and `mip` hands what remains to Gurobi or HiGHS. `solve` runs them,
and `batch` takes many albums: it reads their `lists`, and first tries `unordered` and `presolve`.
"""
