add_executable(warpline advice_text.cpp advise.cpp annotate.cpp apply.cpp command.cpp devices.cpp diff.cpp doctor.cpp
                        export.cpp generate.cpp import.cpp main.cpp occupancy.cpp open.cpp record.cpp report.cpp show.cpp terminal_progress.cpp tune.cpp)
target_link_libraries(warpline PRIVATE advisor_feedback app_report model_export model_generator model_import model_tuning CLI11::CLI11)
add_dependencies(warpline collectors)
add_dependencies(product warpline)
install(TARGETS warpline DESTINATION bin COMPONENT cli)
