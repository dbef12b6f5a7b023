core_sources = files(
  'any_message.cpp',
  'catalog.cpp',
  'color_text.cpp',
  'describing.cpp',
  'dispatcher.cpp',
  'enum_names.cpp',
  'field_names.cpp',
  'interning.cpp',
  'module.cpp',
  'needs.cpp',
  'precedence.cpp',
  'random.cpp',
  'registry.cpp',
  'table.cpp',
  'type_names.cpp',
  'value.cpp',
  'value_checking.cpp',
  'value_reading.cpp',
  'value_writing.cpp',
)

core_lib = shared_library(
  'troupe-core',
  core_sources,
  dependencies: [dependency('boost'), dependency('dl'), fmt, glm, threads],
  include_directories: [public_headers, private_headers],
)

core_dep = declare_dependency(
  link_with: core_lib,
  dependencies: [glm, threads],
  include_directories: public_headers,
)
