xr_behaviours_lib = shared_library(
  'troupe-xr-behaviours',
  'desk.cpp',
  'tracking.cpp',
  'xr_controller.cpp',
  'xr_rig.cpp',
  dependencies: [input_behaviours_dep, visuals_dep, xr_dep],
  kwargs: installed_library,
)

xr_behaviours_dep = declare_dependency(
  link_with: xr_behaviours_lib,
  dependencies: [input_behaviours_dep, visuals_dep, xr_dep],
)
