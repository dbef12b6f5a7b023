if not has_renderer
  subdir_done()
endif

renderer_test = executable(
  'renderer-test',
  'detail_test.cpp',
  'effects_test.cpp',
  'foreign_context_test.cpp',
  'glass_test.cpp',
  'lamps_test.cpp',
  'layers_test.cpp',
  'light_test.cpp',
  'materials_test.cpp',
  'overlays_test.cpp',
  'particles_test.cpp',
  'renderer_test.cpp',
  'signs_test.cpp',
  'stereo_test.cpp',
  dependencies: [gl_dep, renderer_dep, stb, suite],
  override_options: suite_options,
)

# Mesa then offers no more than the oldest version that the renderer promises to work with.
test(
  'renderer',
  renderer_test,
  env: {'MESA_GL_VERSION_OVERRIDE': '4.1', 'MESA_GLSL_VERSION_OVERRIDE': '410'},
  timeout: 300,
)

# The tests of what differs with OpenGL 4.3, where the GPU culls.
test(
  'gpu-culling',
  executable(
    'gpu-culling-test',
    'detail_test.cpp',
    'stereo_test.cpp',
    dependencies: [gl_dep, renderer_dep, suite],
    override_options: suite_options,
  ),
  env: {'MESA_GL_VERSION_OVERRIDE': '4.3', 'MESA_GLSL_VERSION_OVERRIDE': '430'},
  timeout: 300,
)
