# Part of Check.cmake. Copies the examples out of the tree, builds them against the install, and runs them.
set(examples ${CMAKE_CURRENT_LIST_DIR}/../../examples)
set(data ${CMAKE_CURRENT_LIST_DIR}/../../data)

# Each folder is a project by itself. They are not optimised, and their sources are joined, to save time.
file(COPY ${examples}/vehicles ${examples}/trainer DESTINATION ${work})
file(COPY ${examples}/CMakeLists.txt ${examples}/minimal.cpp ${examples}/clamp.cpp ${examples}/study.cpp
    DESTINATION ${work}/small)
foreach(folder small vehicles trainer)
    string(COMPARE NOTEQUAL ${folder} small joined)
    run(${CMAKE_COMMAND} -S ${work}/${folder} -B ${work}/${folder}/build -G ${GENERATOR} -DCMAKE_UNITY_BUILD=${joined}
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${work}/prefix)
    run(${CMAKE_COMMAND} --build ${work}/${folder}/build --parallel 2)
endforeach()

# Sets `output` and `errors` too.
macro(expect pattern)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE errors COMMAND_ERROR_IS_FATAL ANY)
    if(NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "${ARGN} did not print '${pattern}': ${output}${errors}")
    endif()
endmacro()

expect("front_bumper meets middle_block" ${work}/small/build/minimal ${data})
expect("off the terrain" ${work}/small/build/clamp ${data})
expect("[1-9][0-9]* impact" ${work}/vehicles/build/vehicles barrier --no-window)
expect("1 strike in 3 steps" ${work}/trainer/build/trainer ${data}/hangar.xml --replay ${data}/battery_task.json)

# The study finds what the tool does, fills its progress bar, and writes its report.
expect("^([1-9][0-9]*) collisions in 200 trials" ${work}/prefix/bin/osgcollide study ${data}/crash.xml --continuous
    --trials 200 --vary truck.speed=0.7:1.3 --vary truck.start=0:1)
set(collisions ${CMAKE_MATCH_1})
expect("\n${collisions} of 200 trials collide" ${work}/small/build/study ${data}/crash.xml ${work}/study.html)
file(READ ${work}/study.html page)
if(NOT errors MATCHES "# +].*#]$" OR NOT page MATCHES "${collisions} collisions in 200 trials.*by truck.start")
    message(FATAL_ERROR "The study's progress bar or its report is wrong: ${errors}")
endif()
