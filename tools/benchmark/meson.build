# The other subjects may fuse multiplies and adds. Troupe may not, as that would change its hashes.
kernels = static_library(
  'kernels',
  'kernels.cpp',
  cpp_args: '-ffp-contract=fast',
  dependencies: glm,
  include_directories: public_headers,
)

benchmark_harness = declare_dependency(
  link_with: static_library(
    'harness',
    'measure.cpp',
    'memory.cpp',
    'report.cpp',
    dependencies: [fmt, os_measuring],
  ),
  include_directories: include_directories('.'),
  dependencies: [fmt, os_measuring],
)

subdir('peers')

benchmark_sources = files(
  'baked_model.cpp',
  'draw_list.cpp',
  'editing.cpp',
  'game_frame.cpp',
  'load.cpp',
  'main.cpp',
  'propagate.cpp',
  'radius_query.cpp',
  'reparent.cpp',
  'send.cpp',
  'send_cross_thread.cpp',
  'send_mixed.cpp',
  'spawn.cpp',
  'stream.cpp',
  'swarm.cpp',
  'update.cpp',
)

benchmark_deps = [
  app_dep,
  benchmark_harness,
  declare_dependency(link_with: [benchmark_peers, kernels]),
  boost,
  cli11,
  editor_model_dep,
  declare_dependency(
    compile_args: [
      '-DTROUPE_ARENA="@0@"'.format(meson.project_source_root() / 'scenes/arena.json'),
      '-DTROUPE_MODULES="@0@"'.format(meson.project_build_root() / 'src/modules'),
    ],
  ),
  nlohmann_json,
  stock_dep,
  threads,
]

# This target gives the linter the compiler flags for draw_none.cpp.
static_library('no-drawing', 'draw_none.cpp', dependencies: benchmark_deps, build_by_default: false)

if has_renderer
  benchmark_sources += files(
    'animated_crowd.cpp',
    'draw.cpp',
    'draw_characters.cpp',
    'draw_stereo.cpp',
    'field.cpp',
    'field_world.cpp',
    'pictures.cpp',
  )
  benchmark_deps += [assets_internal, gl_dep, renderer_dep]
else
  benchmark_sources += files('draw_none.cpp')
endif

if has_physics
  benchmark_sources += files('bodies.cpp', 'shapes.cpp')
  benchmark_deps += [bullet, physics_dep, declare_dependency(compile_args: '-DTROUPE_HAS_PHYSICS')]
endif

if has_net
  benchmark_sources += files('sharing.cpp')
  benchmark_deps += [net_dep, declare_dependency(compile_args: '-DTROUPE_HAS_NET')]
endif

if has_script
  benchmark_sources += files('scripts.cpp')
  benchmark_deps += [lua, script_dep, declare_dependency(compile_args: '-DTROUPE_HAS_SCRIPT')]
endif

if has_particles
  benchmark_sources += files('sparks.cpp')
  benchmark_deps += [particles_dep, declare_dependency(compile_args: '-DTROUPE_HAS_PARTICLES')]
  if has_renderer
    benchmark_sources += files('draw_particles.cpp')
    benchmark_deps += declare_dependency(compile_args: '-DTROUPE_DRAWS_PARTICLES')
  endif
endif

if has_ui and has_renderer
  benchmark_sources += files('draw_panel.cpp')
  benchmark_deps += [ui_dep, declare_dependency(compile_args: '-DTROUPE_DRAWS_PANELS')]
endif

if has_navigation and has_physics
  benchmark_sources += files('crowd.cpp')
  benchmark_deps += [navigation_dep, recast, declare_dependency(compile_args: '-DTROUPE_HAS_NAVIGATION')]
endif
