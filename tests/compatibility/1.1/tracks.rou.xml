<routes><vType id="small" length="4" width="2"/></routes>
