animation_behaviours_lib = shared_library(
  'troupe-animation-behaviours',
  'animator.cpp',
  'clip_messages.cpp',
  'morph.cpp',
  'sampling.cpp',
  'skin.cpp',
  dependencies: [fmt, model_behaviours_dep, visuals_behaviours_dep],
  kwargs: installed_library,
)

animation_behaviours_dep = declare_dependency(
  link_with: animation_behaviours_lib,
  dependencies: [model_behaviours_dep, visuals_behaviours_dep],
)
