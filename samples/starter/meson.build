project(
  '@NAME@',
  'cpp',
  default_options: [
    'cpp_std=c++20',
    'buildtype=debugoptimized',@WHERE@
  ],
)

troupe = dependency('troupe')

behaviours = declare_dependency(
  link_with: static_library('behaviours', 'src/hop.cpp', dependencies: troupe),
  include_directories: 'src',
  dependencies: troupe,
)

game = executable('game', 'src/main.cpp', dependencies: behaviours)

# Each build tells your editor of your types.
custom_target(
  output: 'schema.stamp',
  command: ['sh', '-c', '"$0" schema >"$1"', game, meson.current_source_dir() / 'troupe.schema.json'],
  capture: true,
  build_by_default: true,
)

test('scene', game, args: ['check', files('scenes/main.json')])

meson.get_compiler('cpp').has_header('doctest/doctest.h', required: true)
test('hop', executable('hop-test', 'tests/hop_test.cpp', dependencies: behaviours))
