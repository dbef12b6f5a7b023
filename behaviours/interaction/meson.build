interaction_needs = [input_behaviours_dep, visuals_behaviours_dep, xr_behaviours_dep]

interaction_behaviours_lib = shared_library(
  'troupe-interaction-behaviours',
  'carrying.cpp',
  'grab_messages.cpp',
  'grabbable.cpp',
  'grabber.cpp',
  'grabbing.cpp',
  'mechanisms.cpp',
  'player.cpp',
  'pointer.cpp',
  'push_button.cpp',
  'ray_target.cpp',
  'reach.cpp',
  'smooth_move.cpp',
  'snap_turn.cpp',
  'socket.cpp',
  'teleport.cpp',
  'volume.cpp',
  dependencies: interaction_needs,
  kwargs: installed_library,
)

interaction_behaviours_dep = declare_dependency(
  link_with: interaction_behaviours_lib,
  dependencies: interaction_needs,
)
