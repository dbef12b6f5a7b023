test_modules = []
foreach name : ['house', 'outdated', 'plain', 'rival']
  test_modules += shared_library(
    name,
    name + '.cpp',
    name_prefix: '',
    dependencies: core_dep,
    override_options: suite_options,
  )
endforeach

test_modules_dep = declare_dependency(
  link_with: shared_library(
    'linked',
    'linked.cpp',
    dependencies: core_dep,
    override_options: suite_options,
  ),
  compile_args: '-DTEST_MODULES="@0@"'.format(meson.current_build_dir()),
)
