#pragma once

#include "osgcollide/Analysis.h"
#include "osgcollide/jobs/Job.h"

namespace osgcollide::jobs {

/// Loads a job's input, adds the files that it has read to the list, and returns the job, which the caller owns.
using JobMaker = std::function<Job&(std::vector<std::string>& files)>;

/// Makes the job and carries it out, with the other ranks if there are any. The job has joined its results unless the
/// answer says `answerOnly`. A failure on any rank, even in making the job, is thrown on all.
AnalysisResult carryOut(const JobOptions& options, const JobMaker& makeJob);

} // namespace osgcollide::jobs
