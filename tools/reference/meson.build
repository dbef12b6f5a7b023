reference_writer = executable(
  'troupe-reference',
  'main.cpp',
  dependencies: [json_dep, fmt, scene_dep, stock_dep],
  include_directories: private_headers,
)
