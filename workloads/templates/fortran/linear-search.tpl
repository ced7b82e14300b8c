== table-interval-from-start
N: 300..3000
also: branch-mispredict
--
real(dp) :: x(${N}),q(300)
contains
subroutine setup
  integer :: i
  x = [(real(i,dp)/${N},i=1,${N})]
  call random_number(q)
end subroutine
integer(i8) function step()
  integer :: i
  integer :: k,hi,m
  step = 0
  do i=1,300
    k = 1
@slow
    do while (x(k)<q(i))
      k = k+1
    end do
@fast
    hi = ${N}
    do while (k<hi)
      m = (k+hi)/2
      if (x(m)<q(i)) then
        k = m+1
      else
        hi = m
      end if
    end do
@end
    step = step+k
  end do
end function

== node-id-by-findloc
N: 300..3000
also: branch-mispredict
--
integer :: id(${N}),place(${N})
contains
subroutine setup
  integer :: i
  id = permutation(${N})
  place(id) = [(i,i=1,${N})]
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,300
    step = step+<<<findloc(id,i,1):::place(i)>>>
  end do
end function

== species-by-name
N: 100..500
also: branch-mispredict
--
character(12) :: names(${N})
integer :: slot(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    write(names(i),'(a,i0)') 'spec',i
  end do
  slot = permutation(${N})
end subroutine
integer(i8) function step()
  integer :: i, k
  step = 0
  do i=1,${N}
@slow
    do k=1,${N}
      if (names(k)==names(slot(i))) exit
    end do
    step = step+k
@fast
    step = step+slot(i)
@end
  end do
end function

== unique-by-any
N: 300..3000
also: branch-mispredict
--
integer :: v(${N}),seen(${N})
logical :: have(${N})
contains
subroutine setup
  v = permutation(${N})
end subroutine
integer(i8) function step()
  integer :: i
  integer :: k
  k = 0
  have = .false.
  do i=1,${N}
    if (<<<any(seen(:k)==v(i)):::have(v(i))>>>) cycle
    k = k+1
    seen(k) = v(i)
    have(v(i)) = .true.
  end do
  step = k
end function

== five-boundary-tags
N: 300..3000
also: scalar-loop
--
integer :: tags(5),q(${N})
contains
subroutine setup
  integer :: i
  tags = permutation(5)
  q = [(1+mod(i,5),i=1,${N})]
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,${N}
    step = step+findloc(tags,q(i),1)
    ${WORK(i)}
  end do
end function
