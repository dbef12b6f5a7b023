training_needs = [logic_behaviours_dep, visuals_behaviours_dep]

training_behaviours_lib = shared_library(
  'troupe-training-behaviours',
  'procedure.cpp',
  'procedure_messages.cpp',
  dependencies: training_needs,
  kwargs: installed_library,
)

training_behaviours_dep = declare_dependency(
  link_with: training_behaviours_lib,
  dependencies: training_needs,
)
