warpline_library(model_design
  SOURCES attribution.cpp design.cpp outline.cpp range_tree.cpp stored_map.cpp trace_map.cpp trace_map_json.cpp
  PUBLIC model_recording
  PRIVATE nlohmann_json::nlohmann_json)

configure_file(trace-map.schema.json "${PROJECT_BINARY_DIR}/share/warpline/trace-map.schema.json" COPYONLY)
install(FILES trace-map.schema.json DESTINATION share/warpline COMPONENT cli)
