combat_behaviours_lib = shared_library(
  'troupe-combat-behaviours',
  'cool_down.cpp',
  'health.cpp',
  'magazine.cpp',
  'projectile.cpp',
  'weapon.cpp',
  dependencies: spatial_behaviours_dep,
  kwargs: installed_library,
)

combat_behaviours_dep = declare_dependency(
  link_with: combat_behaviours_lib,
  dependencies: spatial_behaviours_dep,
)
