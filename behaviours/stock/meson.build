# Every family that needs no display. Each also has a line in stock.cpp.
stock_families = [scene_dep]
stock_family_libs = []
foreach family : [
  'animation',
  'combat',
  'input',
  'interaction',
  'logic',
  'model',
  'motion',
  'spatial',
  'streaming',
  'training',
  'visuals',
  'xr',
]
  stock_families += get_variable(family + '_behaviours_dep')
  stock_family_libs += get_variable(family + '_behaviours_lib')
endforeach

stock_lib = shared_library(
  'troupe-stock',
  'stock.cpp',
  dependencies: stock_families,
  kwargs: installed_library,
)
stock_dep = declare_dependency(link_with: stock_lib, dependencies: stock_families)
