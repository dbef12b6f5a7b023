model_behaviours_lib = shared_library(
  'troupe-model-behaviours',
  'model.cpp',
  dependencies: [assets_dep, scene_dep, spatial_dep, visuals_behaviours_dep],
  kwargs: installed_library,
)

model_behaviours_dep = declare_dependency(
  link_with: model_behaviours_lib,
  dependencies: [assets_dep, scene_dep],
)
