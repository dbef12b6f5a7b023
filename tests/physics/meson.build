if not has_physics
  subdir_done()
endif

# These read their meshes from model files.
with_meshes = []
mesh_readers = []
if has_import
  with_meshes = files(
    'cases_test.cpp',
    'exact_test.cpp',
    'models_test.cpp',
    'pairs_test.cpp',
    'shapes.cpp',
  )
  mesh_readers = [graphics_driver, importer]
endif

test(
  'physics',
  executable(
    'physics-test',
    'bad_values_test.cpp',
    'chains_test.cpp',
    'character_test.cpp',
    'contacts_test.cpp',
    'follow_camera_test.cpp',
    'hierarchy_test.cpp',
    'holding_test.cpp',
    'joints_test.cpp',
    'launch_test.cpp',
    'motion_test.cpp',
    'overlay_test.cpp',
    'player_test.cpp',
    'queries_test.cpp',
    'regions_test.cpp',
    'replay_test.cpp',
    'vehicle_test.cpp',
    with_meshes,
    has_net ? ['shared_hands_test.cpp', 'shared_test.cpp'] : [],
    cpp_args: [
      '-DCASES="@0@"'.format(meson.current_source_dir() / 'cases'),
      '-DSCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
    ],
    dependencies: [fmt, physics_dep, play, has_net ? [net_dep] : []],
    override_options: suite_options,
  ),
  depends: mesh_readers,
  timeout: 120,
)

# The tree is private to the library, so it is compiled again here.
test(
  'bounds-tree',
  executable(
    'bounds-tree-test',
    '../../src/physics/collision/bounds_tree.cpp',
    'bounds_tree_test.cpp',
    include_directories: '../../src/physics',
    dependencies: [bullet, physics_dep, play],
    override_options: suite_options,
  ),
)

test(
  'playground',
  python,
  args: [python_suite, files('../product/playground_test.py')],
  env: {'TROUPE_BUILD': meson.project_build_root()},
  depends: [physics_module, troupe_command],
  timeout: 300,
)
