if not doctest.found()
  subdir_done()
endif

# Suites are compiled without optimisation, which halves the time to build them.
suite_options = ['optimization=0']
suite_arguments = [
  '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
  # A unity build names sources by full paths, which would keep clones from sharing ccache's results.
  '-fmacro-prefix-map=@0@/='.format(meson.project_build_root()),
]

# Only tests may reach into every part.
private_headers = [
  assets_headers,
  base_headers,
  core_headers,
  json_headers,
  scene_headers,
  visuals_headers,
  xr_headers,
  include_directories('../src', '../src/core', '../src/import', '../src/platform/include', '../src/scene'),
]

suite = declare_dependency(
  link_with: static_library(
    'suite',
    'support/main.cpp',
    'support/scratch_folder.cpp',
    dependencies: doctest,
    override_options: suite_options,
  ),
  compile_args: suite_arguments,
  dependencies: doctest,
  include_directories: [include_directories('.'), private_headers],
)

play = declare_dependency(
  link_with: static_library(
    'play',
    'support/play.cpp',
    dependencies: [scene_dep, stock_dep, suite],
    override_options: suite_options,
  ),
  dependencies: [scene_dep, stock_dep, suite],
)

with_display = find_program('support/with-display')
# Debian's Python comes first, as it has jsonschema.
python = find_program('/usr/bin/python3', 'python3')
python_suite = ['-B', files('support/run_suite.py')]

subdir('base')
subdir('core')
subdir('combat')
subdir('logic')
subdir('motion')
subdir('lanes')
subdir('platform')
subdir('json')
subdir('scene')
subdir('spatial')
subdir('package')
subdir('visuals')
subdir('grids')
subdir('renderer')
subdir('assets')
subdir('import')
subdir('models')
subdir('input')
subdir('interaction')
subdir('xr')
subdir('physics')
subdir('net')
subdir('ext')
subdir('script')
subdir('audio')
subdir('particles')
subdir('navigation')
subdir('text')
subdir('ui')
subdir('app')
subdir('benchmark')
subdir('authoring')
subdir('document')
subdir('live')
subdir('soak')
subdir('editor')
subdir('fuzz')
subdir('tools')

if has_import and has_script
  subdir('crossing')
  subdir('product')
endif
if has_import
  subdir('animation')
  subdir('physics_import')
endif

if has_openxr and has_renderer
  subdir('openxr')
endif
