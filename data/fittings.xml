<product version="1" model="fittings.osgt" material="steel">
  <part name="rail" label="Cowling rail" motion="fixed"/>
  <part name="studs" label="Battery studs" motion="fixed"/>
  <part name="front_screw" label="Front cowling screw"/>
  <part name="rear_screw" label="Rear cowling screw"/>
  <part name="inner_nut" label="Inner battery nut"/>
  <part name="outer_nut" label="Outer battery nut"/>
  <part name="battery_bar" label="Battery bar"/>
</product>
