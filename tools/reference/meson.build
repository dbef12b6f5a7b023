reference_writer = executable(
  'troupe-reference',
  'main.cpp',
  dependencies: [fmt, scene_internal, stock_dep],
)
