if not (has_import and has_net and has_physics)
  subdir_done()
endif

# Only the build that tools/fuzz makes can link them. In another, the linter takes its flags here.
can_fuzz = '-fsanitize=fuzzer-no-link' in get_option('cpp_args')

fuzz_needs = declare_dependency(
  compile_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [fmt, net_dep, physics_dep, stock_dep],
  include_directories: [include_directories('..'), private_headers],
)
fuzz_harness = static_library(
  'fuzz-harness',
  '../support/examples.cpp',
  '../support/scratch_folder.cpp',
  'conversation.cpp',
  'entry.cpp',
  'json_mutator.cpp',
  'sandbox.cpp',
  'sketches.cpp',
  dependencies: fuzz_needs,
  build_by_default: can_fuzz,
)

fuzzers = []
foreach name : ['baked', 'client', 'host', 'inputs', 'save', 'scene']
  if can_fuzz
    fuzzers += executable(
      name + '-fuzzer',
      name + '_fuzzer.cpp',
      dependencies: fuzz_needs,
      link_whole: fuzz_harness,
      link_args: '-fsanitize=fuzzer',
    )
  else
    static_library(name, name + '_fuzzer.cpp', dependencies: fuzz_needs, build_by_default: false)
  endif
endforeach

if can_fuzz
  alias_target('fuzzers', fuzzers, importer, graphics_driver, animation_driver, physics_driver)
endif
