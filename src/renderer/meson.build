has_renderer = get_option('renderer').require(
  has_platform,
  error_message: 'the renderer needs the platform part',
).allowed()
if not has_renderer
  subdir_done()
endif

stb_truetype = dependency('stb', include_type: 'system')

embedded_shaders = custom_target(
  'embedded-shaders',
  input: [
    'shaders/eyes.glsl',
    'shaders/sign.frag.glsl',
    'shaders/sign.vert.glsl',
    'shaders/surface.frag.glsl',
    'shaders/surface.vert.glsl',
  ],
  output: 'embedded_shaders.h',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)

renderer_lib = shared_library(
  'troupe-renderer',
  'blend_order.cpp',
  'default_font.cpp',
  'distance_field.cpp',
  'font.cpp',
  'glyph_atlas.cpp',
  'gpu_batch.cpp',
  'lighting.cpp',
  'model_cache.cpp',
  'program.cpp',
  'renderer.cpp',
  'sign_mesh.cpp',
  'sign_painter.cpp',
  'surface_program.cpp',
  'texture.cpp',
  'typesetting.cpp',
  embedded_shaders,
  dependencies: [fmt, gl_dep, stb_truetype, visuals_dep],
  include_directories: private_headers,
)

renderer_dep = declare_dependency(link_with: renderer_lib, dependencies: [platform_dep, visuals_dep])
