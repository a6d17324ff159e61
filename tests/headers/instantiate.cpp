// Every member of every public class, so that code which no test calls still has to compile.

#include <sightline/sightline.hpp>
#include <sightline/visibility/thread_pool.hpp>

template class sightline::Scene<float>;
template class sightline::VisibilityBuilder<float>;
template class sightline::VisibilityPolygon<float>;
template class sightline::VisibilityBatch<float>;
template class sightline::VertexRays<float>;
template class sightline::SoftLight<float>;
template class sightline::Spread<float>;
template class sightline::CellSet<float>;
template class sightline::FogOfWar<float>;
template class sightline::SoftLightBatch<float>;
template class sightline::LitFaces<float>;
template class sightline::VisibleRegion<float>;
