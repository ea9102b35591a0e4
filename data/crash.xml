<!-- A truck clips the tail of a car at a crossing, and the car spins into a barrier. -->
<scene version="1">
  <object name="car" model="car.osgt" path="car.path"/>
  <object name="truck" model="truck.osgt" hpr="90 0 0" path="truck.path"/>
  <object name="barrier" model="barrier.osgt" position="-3 14 0" static="true"/>
</scene>
