add_executable(warpline advice_text.cpp advise.cpp annotate.cpp apply.cpp calibrate.cpp command.cpp completion.cpp man_pages.cpp
                        devices.cpp diff.cpp doctor.cpp
                        export.cpp filter.cpp fit.cpp generate.cpp import.cpp main.cpp occupancy.cpp open.cpp predict.cpp
                        record.cpp report.cpp run_summary.cpp schedule.cpp script.cpp show.cpp terminal_progress.cpp tune.cpp)
target_link_libraries(warpline PRIVATE advisor_feedback app_report model_export model_generator model_import model_calibration
                      model_recorded_prediction
                      model_scaling model_scheduling model_scripting model_tuning CLI11::CLI11)
add_dependencies(warpline collectors)
add_dependencies(product warpline)
set(pages "${PROJECT_BINARY_DIR}/share/man/man1")
file(MAKE_DIRECTORY "${pages}")
add_custom_command(TARGET warpline POST_BUILD COMMAND warpline man-pages "${pages}" VERBATIM)
install(TARGETS warpline DESTINATION bin COMPONENT cli)
# `record --host` puts the libraries there, and LD_LIBRARY_PATH would reach the program. An RPATH serves their needs too.
target_link_options(warpline PRIVATE LINKER:--disable-new-dtags)
set_target_properties(warpline PROPERTIES BUILD_RPATH "$ORIGIN/../lib" INSTALL_RPATH "$ORIGIN/../lib")
