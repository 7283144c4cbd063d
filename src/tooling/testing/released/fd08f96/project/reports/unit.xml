<?xml version="1.0"?>
<testsuite name="unit" tests="1">
  <testcase classname="printer" name="prints a receipt [parcel.receipt]"/>
</testsuite>
