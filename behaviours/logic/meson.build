logic_behaviours_lib = shared_library(
  'troupe-logic-behaviours',
  'counter.cpp',
  'lifetime.cpp',
  'spawner.cpp',
  'state_machine.cpp',
  'timer.cpp',
  'trigger.cpp',
  'tween.cpp',
  'variables.cpp',
  dependencies: spatial_behaviours_dep,
  kwargs: installed_library,
)

logic_behaviours_dep = declare_dependency(
  link_with: logic_behaviours_lib,
  dependencies: spatial_behaviours_dep,
)
