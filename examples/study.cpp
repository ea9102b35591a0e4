// Finds the odds of a crash when the truck is late or off its pace. Its arguments are the scene and the report.

#include <osgcollide/osgcollide.h>

#include <iostream>

int main(int argc, char** argv) try {
    const osgcollide::OutputFile report(argc > 2 ? argv[2] : "study.html");
    osgcollide::StudyOptions options;
    options.trials = 200;
    options.play.continuous = true;
    options.play.ranges = {{"truck", osgcollide::VariedRange::Quantity::Speed, 0.7, 1.3},
                           {"truck", osgcollide::VariedRange::Quantity::Start, 0, 1}};

    osgcollide::JobOptions job;
    job.monitor.onWarning = [](const std::string& warning) { std::cerr << warning << '\n'; };
    job.monitor.onProgress = [](const osgcollide::AnalysisProgress& progress) {
        const std::size_t filled = 40 * progress.done / progress.total;
        std::cerr << "\r[" << std::string(filled, '#') << std::string(40 - filled, ' ') << ']';
        return true; // false would cancel the study
    };

    const osgcollide::StudyResult result = osgcollide::runStudy({argc > 1 ? argv[1] : "data/crash.xml"}, options, job);
    report.write(osgcollide::toHtml(result));
    std::cout << '\n' << result.collisions << " of " << result.trials.size() << " trials collide\n";
} catch (const osgcollide::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
