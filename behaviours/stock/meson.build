# Every family that needs no display. Each also has a line in stock.cpp.
stock_families = [
  input_behaviours_dep,
  model_behaviours_dep,
  spatial_behaviours_dep,
  visuals_behaviours_dep,
]

stock_lib = shared_library('troupe-stock', 'stock.cpp', dependencies: stock_families)
stock_dep = declare_dependency(link_with: stock_lib, dependencies: stock_families)
