test(
  'package',
  find_program('with-module'),
  args: [
    meson.project_build_root(),
    'troupe',
    files('lighthouse.cpp'),
    executable(
      'package-test',
      'package_test.cpp',
      dependencies: [scene_dep, stock_dep, suite],
      override_options: suite_options,
    ),
  ],
  depends: user_libraries,
  timeout: 120,
)

# The linter takes its flags from here.
static_library('lighthouse', 'lighthouse.cpp', dependencies: stock_dep, build_by_default: false)

if has_physics
  test(
    'package-physics',
    find_program('with-module'),
    args: [
      meson.project_build_root(),
      'troupe-physics',
      files('rocket.cpp'),
      executable(
        'package-physics-test',
        'physics_test.cpp',
        dependencies: [stock_dep, scene_dep, suite],
        override_options: suite_options,
      ),
    ],
    depends: user_libraries + [physics_module],
    timeout: 120,
  )
  static_library('rocket', 'rocket.cpp', dependencies: stock_dep, build_by_default: false)
endif

# These use the whole product.
foreach name : ['extension', 'install', 'starter'] + (has_renderer ? ['embedding'] : [])
  needs_display = name == 'embedding'
  test(
    name,
    needs_display ? with_display : python,
    args: (needs_display ? [python.full_path()] : []) + [python_suite, files(name + '_test.py')],
    env: {
      'PYTHONPATH': meson.project_source_root() / 'tests/product',
      'TROUPE_BUILD': meson.project_build_root(),
    },
    depends: all_installed,
    suite: 'package',
    timeout: 900,
  )
endforeach
