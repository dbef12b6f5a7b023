xr_headers = include_directories('include')

xr_lib = shared_library(
  'troupe-xr',
  'descriptions.cpp',
  'follower_list.cpp',
  'hand_controls.cpp',
  'link.cpp',
  'profiles.cpp',
  'sample.cpp',
  'sample_changes.cpp',
  'simulated_joints.cpp',
  'simulator.cpp',
  'state.cpp',
  'vendor_bindings.cpp',
  'xr.cpp',
  dependencies: [core_dep, fmt],
  include_directories: xr_headers,
  kwargs: installed_library,
)

xr_dep = declare_dependency(link_with: xr_lib, dependencies: core_dep)
xr_internal = declare_dependency(
  dependencies: [xr_dep],
  include_directories: xr_headers,
)
